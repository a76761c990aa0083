"""Count the notes on copying in invented classes: `python -m benchmarks.copying`.

No notebook runs. The course's own checks judge the problems with personal numbers, and the others
are right, in one of a few forms. The students' habits are invented: no real class was observed.
"""

from collections import Counter

from course_tools.grading.notebook.problem_sets import load_all
from harness.copying import families_of, try_class


def main() -> None:
    problem_sets = [each for each in load_all(None) if families_of(each)]
    for size, classes in [(30, 30), (300, 3)]:
        print(f"{classes} classes of {size} for each set")
        total: Counter[str] = Counter()
        for problem_set in problem_sets:
            counts: Counter[str] = Counter()
            for seed in range(classes):
                counts.update(try_class(problem_set, size, seed))
            total.update(counts)
            print(problem_set.name[:2], dict(counts))
        print("all", dict(total))


if __name__ == "__main__":
    main()
