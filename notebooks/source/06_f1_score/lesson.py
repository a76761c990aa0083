# %% [markdown] teaches="f1" needs="03 04" short_path=true
r"""
# 06 · F1: can one number stand for two?

You must buy a COVID kit for an airport. One kit has the best precision, and another has the best recall. To rank them, you want one
number. The usual mean of the two seems fair. But it can make you buy a kit that is broken.

@time

**You will be able to** compute F1, say why it is not the usual mean, and give it a baseline. In the second sitting, you read its
contours and prove what it guarantees.
"""

# %% [markdown] tags=["slide"]
r"""
# Can one number stand for two?

One kit has the best **precision**.

Another has the best **recall**.

Which do you buy?

@notes
Ask the room how to join the two numbers. Somebody will say "take the mean". We try that first.
"""

# %%
import numpy as np
import pandas as pd

from course_lib import check, datasets, hint, metrics, plots, quiz, solution, widgets

# %% [markdown]
r"""
## Two kinds of mean

We write $P$ for precision and $R$ for recall. Their usual mean, $(P + R) / 2$, is called the **arithmetic mean**.

Of twenty invented people, two are infected. An ordinary kit flags two people, and one of them is infected. So its $P$ and $R$ are both <<0.5>>.
A broken kit flags all twenty, so its $P$ is <<0.1>> and its $R$ is 1.
"""

# %%
print("Ordinary kit:", (0.5 + 0.5) / 2)
print("Broken kit:  ", (0.1 + 1) / 2)

# %% [markdown] tags=["slide"]
r"""
# The usual mean prefers a broken kit

Of twenty invented people, two are infected.

| Kit | Precision P | Recall R | (P + R) / <<2>> |
|---|---|---|---|
| flags two, and one is right | <<0.5>> | <<0.5>> | <<0.5>> |
| broken: flags all twenty | <<0.1>> | 1 | **<<(0.1 + 1) / 2>>** |

@notes
Ask which kit they would buy. The broken one tells us nothing, but its recall alone earns a mean of one half.
"""

# %% [markdown]
r"""
The broken kit wins, although it tells us nothing. To see why, draw the two lists behind the two numbers. Precision is the share of TP among the
*flagged* people. Recall is the share of TP among *all positives*, found or missed. Each **mark**, a circle or a square, is one person in a list.
"""

# %%
ordinary = metrics.Counts(tp=1, fp=1, fn=1, tn=17)
broken = metrics.Counts(tp=2, fp=18, fn=0, tn=0)
kits = {"Ordinary kit": ordinary, "Broken kit": broken}
plots.two_lists(kits, title="The broken kit has one short, perfect list, and one long, bad list")

# %% tags=["build-only"]
for kit, p, r in [(ordinary, 0.5, 0.5), (broken, 0.1, 1)]:
    assert (kit.tp / (kit.tp + kit.fp), kit.tp / (kit.tp + kit.fn)) == (p, r)
    assert np.isclose(2 * p * r / (p + r), 2 * kit.tp / (2 * kit.tp + kit.fp + kit.fn))

# %% [markdown] tags=["slide"]
r"""
# F1 is the share of TP in both lists together

@output

@notes
In each pair of rows, the share of TP is precision above and recall below. The usual mean lets the short row count as much as the long one.
Ask for the share of TP among all the marks of each kit. That is F1, and the broken kit now loses.
"""

# %% [markdown]
r"""
The arithmetic mean lets the broken kit's short, perfect list count as much as its long, bad one. So let every *mark* count the same instead. Put both lists together, and
take the share of TP. This is the **F1 score**. Each true positive stands in both lists, so it counts twice:

$$F_1 = \frac{2\,TP}{2\,TP + FP + FN}$$

The ordinary kit keeps its <<0.5>>. The broken kit falls to <<2 * broken.tp>>/<<2 * broken.tp + broken.fp>> = <<2 * broken.tp / (2 * broken.tp + broken.fp):.2f>>.

You can get the same number from $P$ and $R$ alone. The broken kit's precision is <<0.1>>, so its first list has ten marks for each true positive. Ten is $1/P$, the **reciprocal** of $P$.
Its second list has one mark for each, which is $1/R$. So two in every eleven marks are TP. The same count works for any kit:

$$F_1 = \frac{2}{1/P + 1/R} = \frac{2PR}{P + R}$$

(For the last step, multiply the top and the bottom by $PR$.) This is the **harmonic mean** of $P$ and $R$: take their reciprocals, then the mean of those, then its reciprocal. The smaller number has the longer list, so it counts more. F1 lies between
$P$ and $R$, nearer to the smaller one. **It is high only when both are high.**
"""

# %% [markdown] tags=["slide"]
r"""
# F1 is the harmonic mean

$$F_1 = \frac{2\,TP}{2\,TP + FP + FN}$$

@step
$$F_1 = \frac{2}{1/P + 1/R} = \frac{2PR}{P + R}$$

@notes
The first line counts the marks. For the second, divide its top and bottom by TP. Ask what a tiny precision does.
It makes a very long list, so F1 is tiny too.
"""

# %% [markdown] exercise="f1_by_hand"
# ### Your turn: by hand

# %% [markdown]
r"""
## Which kit do you buy?

Three invented kits are on sale. Kits A and B find everybody. Kit C raises no false alarms, but misses half of the infections.
"""


# %%
def harmonic(p, r):
    return 2 * p * r / (p + r)


for name, p, r in [("A", 0.7, 1), ("B", 0.6, 1), ("C", 1, 0.5)]:
    print(f"Kit {name}: P {p:.1f}, R {r:.1f}, F1 {harmonic(p, r):.4f}")

# %% [markdown] tags=["slide"]
r"""
# Of three invented kits, F1 chooses A

@output

@notes
Ask what we still need before we pay. We need a baseline, on the same people.
"""

# %% [markdown]
r"""
Kit A leads with **<<harmonic(0.7, 1):.4f>>**, and B has **<<harmonic(0.6, 1)>>**. Before you pay, ask for the baseline. With no skill, precision only equals the prevalence. So the best F1 without skill comes from the highest recall: flag everybody.

## The ten travellers and the baseline

Go back to the kit and the ten travellers of lesson 02. `np.ones(10)` gives ten predictions of 1.
"""

# %% [markdown] guess="B"
r"""
Of ten travellers, seven are infected. A kit finds six of them, with two false alarms. A broken kit flags all ten. What is the broken kit's F1?

- Much lower than the kit's
- Higher than the kit's
- A little lower than the kit's

@notes
After the first broken kit, most people expect a low score. Ask for its precision here.
"""

# %%
infected = np.array([0, 1, 1, 1, 1, 1, 1, 0, 1, 0])
kit_says = np.array([0, 1, 1, 1, 1, 1, 1, 1, 0, 1])
flag_all = np.ones(10)

print(f"The kit:      F1 {metrics.f1(infected, kit_says):.4f}")
print(f"Flag all ten: F1 {metrics.f1(infected, flag_all):.4f}")

# %% tags=["build-only"]
assert metrics.confusion_counts(infected, kit_says) == metrics.Counts(tp=6, fp=2, fn=1, tn=1)
assert metrics.f1(infected, kit_says) < metrics.f1(infected, flag_all)
assert np.isclose(metrics.f1(infected, flag_all), harmonic(0.7, 1))

# %% [markdown] tags=["slide"]
r"""
# When most cases are positive, the baseline of F1 is high

@output

@notes
Ask where they have seen the second number. It is kit A's. On these travellers, kit A could be a kit that flags everybody.
So try all the kits on the same people, and compare with the baseline.
"""

# %% [markdown] tags=["reveal"]
r"""
With so many infected, flagging everybody has precision <<0.7>> and recall 1. Those are the numbers of kit A. As in lesson 04, precision depends on the crowd: in a crowd like this, kit A's numbers show no skill.
So try all the kits on the same people, from your own airport. If kit A still leads, and beats the baseline, buy it.
"""

# %% [markdown]
r"""
Where infections are rare, the baseline is low. Here is the real rapid test of lesson 04, with the laboratory's result (`pcr`) as the truth.
"""

# %%
swabs = datasets.antigen_test()
print(f"The rapid test: F1 {metrics.f1(swabs['pcr'], swabs['antigen']):.2f}")
print(f"Flag everybody: F1 {metrics.f1(swabs['pcr'], np.ones(len(swabs))):.2f}")

# %% tags=["build-only"]
assert harmonic(swabs["pcr"].mean(), 1) < 0.1
assert 0.6 < metrics.f1(swabs["pcr"], swabs["antigen"]) < metrics.f1(infected, kit_says)

# %% [markdown] tags=["slide"]
r"""
# Where positives are rare, the baseline of F1 is low

A real rapid COVID test:

@output

@notes
Ask which is more useful: this test, or the travellers' kit with its higher F1. Only this one beats its baseline.
"""

# %% [markdown]
r"""
This F1 is lower than that of the travellers' kit, but it is far above its baseline. An F1 alone is neither good nor bad.

## What F1 leaves out

The true negatives are in neither list, so F1 does not count the healthy people whom a kit clears. And it counts a miss and
a false alarm the same. If one costs far more, compare costs, as in lesson 05.
"""

# %%
quiz("q06_true_negatives")

# %%
quiz("q06_low_f1")

# %% [markdown]
r"""
## What to remember

- F1 is the harmonic mean of precision and recall. It stays near the smaller one.
- It ignores TN, and does not say which of the two is low. Report both beside it.
- Compare it with the F1 of flagging everybody.
"""

# %% [markdown] tags=["slide"]
r"""
# What to remember: F1 is high only when both are high

- It stays near the **smaller** of precision and recall.
- It ignores **true negatives**.
- Its baseline is to **flag everybody**.

@notes
Ask why we do not use the usual mean. Flagging everybody would always earn more than one half.
"""

# %% [markdown] tags=["stop"]
r"""
In it, you prove what an F1 score guarantees.
"""

# %% [markdown]
r"""
## F1 in code

A seller tells you only a kit's F1. What do you know for certain about its precision and its recall? Before we find out, write F1 yourself.
In scikit-learn, it is `f1_score`. Like precision and recall, it changes if you call the other class positive.
"""

# %% [markdown]
r"""
### Your turn: in code

Write F1 as a function of two arrays of 0s and 1s. Assume that there is at least one true positive.
You may use `metrics.precision` and `metrics.recall`, but no other ready-made metric.
"""


# %% answer="f1"
def f1(y_true, y_pred):
    ### BEGIN SOLUTION
    tp = np.sum((y_true == 1) & (y_pred == 1))
    p = tp / np.sum(y_pred == 1)
    r = tp / np.sum(y_true == 1)
    return 2 * p * r / (p + r)
    ### END SOLUTION


# %% [markdown]
r"""
## A map of F1

We now write $x$ for precision, $y$ for recall, and $z$ for F1, so every model is a point $(x, y)$ in a square.
A **contour** joins the points that have the same score, as a line on a map joins places of the same height.
"""


# %%
def arithmetic(p, r):
    return (p + r) / 2


plots.contours(
    {"arithmetic mean": arithmetic, "harmonic mean (F1)": harmonic, "minimum": np.minimum},
    title="F1 lies between the arithmetic mean and the minimum",
)

# %% [markdown] tags=["slide"]
r"""
# The contours of F1 bend away from the axes

@output

@notes
Each model is a point, with precision across and recall up.
A contour joins the points that have the same score.
Ask what a model with recall 0 can score on each map.
It can get up to one half on the left, and only 0 on the other two.
"""

# %% [markdown]
r"""
- The contours of the **arithmetic mean** are straight. The lower ones reach the axes, so a recall of 0 can still score up to one half.
- The **minimum** has corners. It ignores the larger number, so improving that one changes nothing.
- The contours of **F1** bend. Improving either number helps, and improving the smaller one helps more.

Follow one F1 contour upwards, to the top edge. It never gets to precision 0. It stops at some least
precision, which we call its **floor**.
"""

# %% name="floors"
plots.floors([0.6, 0.9], title="A higher F1 has higher floors")

# %% [markdown] tags=["slide"]
r"""
# Each contour has a floor

@output

Each curve has one F1, $z$.

Follow a curve to the top edge.

Its precision goes no lower than that **floor**.

@notes
Follow the lower curve up to its dot, then follow the dashed line down to the axis.
That least precision is the floor.
Ask whether recall has one too: yes, the same number, from the dot on the right edge.
A picture only suggests a rule, so next we state it and prove it.
"""

# %% [markdown]
r"""
Why is there a floor? A model can make up for a low precision with a higher recall. But recall stops at 1. After that, nothing can make up for a lower precision.
The proof says the same in symbols.

## A short proof

**Claim.** Let $0 < z \le 1$. If a model's F1 is $z$, then its precision and its recall are both at least $\dfrac{z}{2 - z}$.
"""

# %% name="proof" tags=["build-only"]
plots.floors([0.6], title="x is least where y is 1")

# %% [markdown] tags=["slide"]
r"""
# The claim: F1 guarantees a floor

@output proof

A model has precision $x$, recall $y$ and F1 $z$, with $0 < z \le 1$.

Then

$$x \ge \frac{z}{2 - z}$$

$$y \ge \frac{z}{2 - z}$$

@notes
Read the claim aloud: whoever tells you F1 also tells you a least precision and a least recall.
Ask for the floor when $z = <<0.6>>$.
It is about <<0.6 / (2 - 0.6):.2f>>, where the two dashed lines stand.
We must show that no point of the black curve is to the left of one, or below the other.
"""

# %% [markdown]
r"""
Since $z > 0$, both $x$ and $y$ are above 0. The harmonic mean is $z = 2 / (1/x + 1/y)$, so

$$\frac{1}{x} + \frac{1}{y} = \frac{2}{z}$$

Recall is at most 1, so $1/y$ is at least 1. So

$$\frac{1}{x} = \frac{2}{z} - \frac{1}{y} \le \frac{2}{z} - 1 = \frac{2 - z}{z}$$

Of two numbers above 0, the smaller has the larger reciprocal. So $x \ge \frac{z}{2 - z}$. The two sides are equal when $y = 1$,
at the dot on the top edge. Swap $x$ and $y$, and the same steps give the floor of recall. ∎ (This sign ends a proof.)
"""

# %% [markdown] tags=["slide"]
r"""
# A short proof of the floor

@output proof

$$\frac{1}{x} + \frac{1}{y} = \frac{2}{z}$$

@step
$y \le 1$, so $1/y \ge 1$:

$$\frac{1}{x} \le \frac{2}{z} - 1 = \frac{2 - z}{z}$$

@step
$$x \ge \frac{z}{2 - z}$$

@notes
This proof is complete by itself, and starts from the definition of the harmonic mean.
Ask how small $1/y$ can be: 1, at the dot on the top edge.
In the last step, both sides are above 0, so taking reciprocals reverses the inequality.
The same steps give the floor of $y$.
"""


# %%
def floor(z):
    return z / (2 - z)


print(f"F1 0.6: the floor of precision and recall is {floor(0.6):.4f}")
print(f"F1 0.9: the floor of precision and recall is {floor(0.9):.4f}")

# %% tags=["build-only"]
assert floor(0.9) > 0.8

# %% [markdown]
r"""
The floors are **<<floor(0.6):.4f>>** and **<<floor(0.9):.4f>>**, as in the picture. So a kit with an F1 of
<<0.9>> cannot have a recall of <<"0.8">>. The guarantee is about the cases on which F1 was measured.
On other people, all three numbers can be lower.
"""

# %%
quiz("q06_floor")

# %% [markdown]
r"""
## Comparing two models by F1

Make your guess. Then drag the point in the interactive to test it. Leave the slider at 1: it belongs to "Going further".
"""

# %% [markdown] guess="C"
r"""
A model has precision <<0.6>> and recall <<0.6>>. A new model has a higher F1. What do you know about the new model?

- Both of its values are above <<0.6>>
- Neither of its values is below <<0.6>>
- One of its values can be below <<0.6>>

@notes
The floor has risen with F1, so many people choose A or B. Ask whether the old model was at its floor.
"""

# %%
widgets.f_contours(precision=0.6, recall=0.6)

# %% [markdown] tags=["slide"]
r"""
# F1 can rise while the minimum falls

@output

@notes
Leave the slider β at 1.
Then drag the point to the top edge, and a little to the left.
At precision <<0.5>> and recall 1, F1 has risen from <<0.6>> to <<harmonic(0.5, 1):.2f>>, and precision has fallen.
"""

# %% tags=["reveal"]
models = pd.DataFrame(index=["old", "flags many", "flags few"])
models["precision"] = [0.6, 0.5, 1.0]
models["recall"] = [0.6, 1.0, 0.5]
models["F1"] = harmonic(models["precision"], models["recall"])
models["floor"] = floor(models["F1"])
models.round(3)

# %% [markdown] tags=["slide"]
r"""
# A higher floor is only a guarantee

@output

@notes
From the first row to the second, F1 and the floor rise, but precision falls.
Ask what F1 says about the last two rows.
It gives them the same score, although one raises false alarms and the other misses people.
So report precision and recall beside it.
"""

# %% tags=["build-only"]
old, many, few = (model for _, model in models.iterrows())
assert many.F1 == few.F1 > old.F1
assert old["precision"] > many["precision"]
assert np.isclose(many["precision"], many["floor"])

# %% [markdown] tags=["reveal"]
r"""
From the first row to the second, F1 rises from <<models.F1["old"]:.1f>> to <<models.F1["flags many"]:.3f>>, and the floor rises with it. But
precision *falls*. The old model was well above its floor, and the second is exactly at its floor.

The last two models have the same F1, but one raises false alarms and the other misses people. **F1 does not
say which of the two values is low**, so report precision and recall beside it.
"""

# %% [markdown] exercise="f1_to_demand"
# ### Your turn: which F1 do you need?

# %% [markdown]
r"""
## Takeaways

- F1 is the harmonic mean of precision and recall. From the counts, it is $2\,TP / (2\,TP + FP + FN)$.
- It is high only when both are high. An F1 of $z$ guarantees that each is at least $z / (2 - z)$.
- A higher F1 raises that floor. To see how precision and recall changed, report them beside it.
- F1 ignores TN, changes with the positive class, and counts FP and FN alike. Its baseline is to flag everything.
"""

# %% [markdown] tags=["onward"]

# %% [markdown] tags=["slide"]
r"""
# Takeaways

- F1 is the **harmonic mean** of precision and recall.
- An F1 of $z$ means that each is at least $z / (2 - z)$.
- It does not say **which** is low.
- It ignores **true negatives**. Compare with flagging all.

@notes
Ask what a seller's F1 of <<0.9>> tells you for certain.
On the seller's test cases, precision and recall were both above <<"0.8">>.
It does not tell you which is lower, or what flagging everybody would have scored.
"""

# %% [markdown] tags=["divider"]
r"""
## Going further

@time

### The proof in six steps

This proof of the same claim follows the contour, so you can check it against a picture. We fix $z$, with $0 < z \le 1$.

**Step 1. Gather $x$ on one side.** Since $z > 0$, neither $x$ nor $y$ is 0, so both are above 0.
Multiply $z = \frac{2xy}{x + y}$ by $x + y$, and subtract $zx$ from both sides:

$$zx + zy = 2xy \quad\Longrightarrow\quad yz = x\,(2y - z)$$

**Step 2. The bracket is above 0.** The left side, $yz$, is above 0. So is $x$. Therefore $2y - z$ must be
above 0 too:

$$y > \frac{z}{2}$$

*In the picture:* the whole curve lies above the dotted line.
"""

# %% name="proof_bracket"
plots.floors([0.6], wall=True, title="The curve is above y = z/2")

# %% [markdown]
r"""
**Step 3. Solve for $x$.** By step 2 the bracket is not 0, so we may divide by it:

$$x = \frac{yz}{2y - z}$$

Choose a height $y$, and this tells you how far to the right the curve is.
"""

# %% [markdown] tags=["slide"]
r"""
# The proof: fix z, and solve for x

@output proof_bracket

$$z = \frac{2xy}{x + y}$$

@step
**Step 1.** $yz = x\,(2y - z)$

@step
**Step 2.** $x, y, z > 0$, so $y > z/2$.

@step
**Step 3.** Divide by the bracket:

$$x = \frac{yz}{2y - z}$$

@notes
Step 1 multiplies by $x + y$ and gathers $x$, and every point of the black curve obeys it.
Before step 2, ask for the sign of the bracket.
It is above 0, because $x$, $y$ and $z$ are: the curve lies above the dotted line.
So step 3 may divide by the bracket.
"""

# %% [markdown]
r"""
**Step 4. When $y$ grows, $x$ falls.** Divide the top and the bottom of step 3 by $y$:

$$x = \frac{z}{2 - z/y}$$

When $y$ grows, $z/y$ shrinks. So the bottom grows, and $x$ falls. If you know calculus, the derivative says the same:

$$\frac{dx}{dy} = \frac{z\,(2y - z) - 2yz}{(2y - z)^2} = \frac{-z^2}{(2y - z)^2} < 0$$

*In the picture:* as you go up the curve, you always move left.
"""

# %% [markdown] tags=["slide"]
r"""
# The proof: when y grows, x falls

@output proof

**Step 4.** Rewrite step 3:

$$x = \frac{z}{2 - z/y}$$

@step
When $y$ grows, the bottom grows, so $x$ falls. With calculus:

$$\frac{dx}{dy} = \frac{-z^2}{(2y - z)^2} < 0$$

@notes
The first formula is step 3, with its top and bottom divided by $y$.
Ask what happens to the bottom when $y$ grows.
It grows, so $x$ falls: go up the black curve, and you move left.
Skip the derivative if the class has no calculus.
"""

# %% [markdown]
r"""
**Step 5. Go to the top.** So $x$ is least where $y$ is greatest. Recall cannot be more than 1. Put $y = 1$ into step 3:

$$\boxed{x_{\min} = \frac{z}{2 - z}}$$

The point $(x_{\min}, 1)$ is on the contour, so no higher floor would be true. *In the picture:* it is the dot on the top edge.

**Step 6. The same holds for recall.** Swapping $x$ and $y$ does not change $\frac{2xy}{x + y}$. So the same five steps
give $y_{\min} = \frac{z}{2 - z}$. *In the picture:* it is the dot on the right edge. This proves the claim. ∎
"""

# %% [markdown] tags=["slide"]
r"""
# The proof: x is least at the top edge

@output proof

**Step 5.** The greatest recall is 1. Put that into step 3:

$$x_{\min} = \frac{z}{2 - z}$$

@step
**Step 6.** Swapping $x$ and $y$ does not change F1. So:

$$y_{\min} = \frac{z}{2 - z}$$

@notes
Step 5 is the dot on the top edge, and step 6 is the dot on the right edge.
Together they prove the claim.
Ask whether a higher floor could be true.
No: both dots are on the curve, so a model can be exactly at its floor.
"""


# %% [markdown]
r"""
**The floor grows with $z$.** When $z$ grows, the top of $\frac{z}{2 - z}$ grows and its bottom shrinks. Both changes make the fraction larger.

### Let the computer check the proof

SymPy does algebra with letters. `symbols` makes the letters, `subs` puts in a value, and `diff` takes a derivative.
Two expressions are the same if their difference simplifies to 0.
"""

# %%
import sympy

x, y, z = sympy.symbols("x y z", positive=True)
on_contour = y * z / (2 * y - z)

identities = {
    "step 1": ((harmonic(x, y) - z) * (x + y), x * (2 * y - z) - y * z),
    "step 3": (harmonic(on_contour, y), z),
    "step 4": (on_contour, z / (2 - z / y)),
    "its derivative": (sympy.diff(on_contour, y), -(z**2) / (2 * y - z) ** 2),
    "step 5": (on_contour.subs(y, 1), floor(z)),
    "step 6": (harmonic(x, y), harmonic(y, x)),
    "the floor grows": (sympy.diff(floor(z), z), 2 / (2 - z) ** 2),
    "the short proof": (1 / x + 1 / y, 2 / harmonic(x, y)),
}
for step, (left, right) in identities.items():
    print(f"{step}: the difference is {sympy.simplify(left - right)}")

# %% [markdown]
r"""
Every difference is 0. Now we test the claim itself on many models. `np.linspace` gives evenly spaced values, and `np.meshgrid` makes every pair of them. (The tiny `1e-12`
allows for the computer's rounding.)
"""

# %%
grid_x, grid_y = np.meshgrid(np.linspace(0.001, 1, 1000), np.linspace(0.001, 1, 1000))
below = np.minimum(grid_x, grid_y) < floor(harmonic(grid_x, grid_y)) - 1e-12
print(f"{below.sum()} of {below.size:,} points lie below their floor")

# %% tags=["build-only"]
assert not below.any()
assert all(sympy.simplify(left - right) == 0 for left, right in identities.values())

# %% [markdown] tags=["stop"]
r"""
In it, you give one kind of mistake more weight than the other.
"""

# %% [markdown]
r"""
### F-beta: when one mistake matters more

F1 gives precision and recall equal weight. **F-beta** lets you choose. The Greek letter $\beta$ (beta)
is a number above 0, and recall gets $\beta^2$ times the weight of precision:

$$\frac{1}{F_\beta} = \frac{1}{1 + \beta^2}\left(\frac{1}{P} + \frac{\beta^2}{R}\right) \qquad \text{or, from the counts,} \qquad F_\beta = \frac{(1 + \beta^2)\,TP}{(1 + \beta^2)\,TP + \beta^2 FN + FP}$$

$\beta = 1$ gives F1. $\beta = 2$ favours recall, as you might for a COVID test. $\beta = 1/2$ favours
precision, as you might for a spam filter.
"""

# %% [markdown] tags=["slide"]
r"""
# F-beta gives a miss another weight

$$F_\beta = \frac{(1 + \beta^2)\,TP}{(1 + \beta^2)\,TP + \beta^2 FN + FP}$$

@notes
In the bottom, a miss has the weight $\beta^2$, and a false alarm has the weight 1.
Ask what $\beta = 1$ gives: F1.
With $\beta = 2$, one miss lowers the score as much as four false alarms.
"""

# %% [markdown]
r"""
### Your turn: F-beta

Write it as a function of two arrays of 0s and 1s, and the number `beta`. Assume that there is at least one true positive.
You may use `metrics.precision` and `metrics.recall`, but no other ready-made metric.
"""


# %% answer="fbeta"
def fbeta(y_true, y_pred, beta):
    ### BEGIN SOLUTION
    tp = np.sum((y_true == 1) & (y_pred == 1))
    fp = np.sum((y_true == 0) & (y_pred == 1))
    fn = np.sum((y_true == 1) & (y_pred == 0))
    return (1 + beta**2) * tp / ((1 + beta**2) * tp + beta**2 * fn + fp)
    ### END SOLUTION


# %% [markdown]
r"""
Here are the contours for three values of β. `lambda p, r: ...` is a short way to write a function of `p` and `r`.
"""


# %%
def weighted_harmonic(p, r, beta):
    return (1 + beta**2) / (1 / p + beta**2 / r)


plots.contours(
    {
        "β = 0.5: precision first": lambda p, r: weighted_harmonic(p, r, 0.5),
        "β = 1": harmonic,
        "β = 2: recall first": lambda p, r: weighted_harmonic(p, r, 2),
    },
    title="The larger β is, the flatter the contours are",
)

# %% [markdown] tags=["slide"]
r"""
# β changes the slope of the contours

@output

@notes
The middle map is F1.
On the right map, start where precision equals recall, and ask which way crosses contours sooner.
Up does, which is more recall.
On the left map, it is the other way round.
"""

# %% tags=["build-only"]
right, up = weighted_harmonic(0.55, 0.5, 2), weighted_harmonic(0.5, 0.55, 2)
assert up > right
right, up = weighted_harmonic(0.15, 0.5, 2), weighted_harmonic(0.1, 0.55, 2)
assert right > up

# %% [markdown]
r"""
With $\beta = 2$ they are flatter. Where precision and recall are about equal, moving up (more recall)
gains more than moving right (more precision). Where precision is very low, it is still the one to improve.

The short proof still works. For an F-beta of $z$,

$$\frac{1}{x} + \frac{\beta^2}{y} = \frac{1 + \beta^2}{z}$$

The second term is at least $\beta^2$, which gives a floor for $x$. The first term is at least 1, which gives a floor for $y$:

$$x \ge \frac{z}{1 + \beta^2 - \beta^2 z} \qquad\qquad y \ge \frac{\beta^2 z}{1 + \beta^2 - z}$$

SymPy checks that each floor, with the other value at 1, lies on the contour.
"""

# %%
beta = sympy.symbols("beta", positive=True)
least_x, least_y = z / (1 + beta**2 - beta**2 * z), beta**2 * z / (1 + beta**2 - z)
print("Precision at its floor gives", sympy.simplify(weighted_harmonic(least_x, 1, beta)))
print("Recall at its floor gives   ", sympy.simplify(weighted_harmonic(1, least_y, beta)))

f2_floors = [float(each.subs({beta: 2, z: 0.6})) for each in (least_x, least_y)]
print(f"Floors for an F2 of 0.6: precision {f2_floors[0]:.4f}, recall {f2_floors[1]:.4f}")

# %% [markdown] tags=["slide"]
r"""
# With F-beta, the two floors differ

$$x \ge \frac{z}{1 + \beta^2 - \beta^2 z} \qquad y \ge \frac{\beta^2 z}{1 + \beta^2 - z}$$

For $\beta = 2$ and $z = <<0.6>>$, the floors are

$x_{\min} \approx <<f2_floors[0]:.2f>>$ and $y_{\min} \approx <<f2_floors[1]:.2f>>$

@notes
Here $x$ is precision, $y$ is recall, and $z$ is the F-beta score.
The short proof gives both floors.
Ask what they become at $\beta = 1$: both are $z / (2 - z)$.
With $\beta = 2$, the guarantee is stronger for recall and weaker for precision.
"""

# %% tags=["build-only"]
assert f2_floors[0] < floor(0.6) < f2_floors[1]

# %% [markdown]
r"""
An F2 of <<0.6>> guarantees a recall of about <<f2_floors[1]:.2f>>, but a precision of only about <<f2_floors[0]:.2f>>. Go back to the
interactive map, and move the slider β to watch both floors shift.

The libraries take β as an option. Here is F2 for the ten travellers.
"""

# %%
from sklearn.metrics import fbeta_score

print(f"scikit-learn: {fbeta_score(infected, kit_says, beta=2):.4f}")
print(f"course_lib:   {metrics.fbeta(infected, kit_says, beta=2):.4f}")
print(f"Flag all ten: {metrics.fbeta(infected, np.ones(10), beta=2):.4f}")

# %% tags=["build-only"]
kit_gain, baseline_gain = (
    metrics.fbeta(infected, says, beta=2) - metrics.f1(infected, says)
    for says in (kit_says, flag_all)
)
assert 0 < kit_gain < baseline_gain

# %% [markdown]
r"""
The kit's F2 is above its F1, because its recall is its stronger side. But the baseline rises even more.
The larger β is, the closer F-beta comes to plain recall, and the higher the score for flagging everybody.
"""

# %% [markdown]
r"""
### F1 for the other class

We score the rapid test twice: `positive=0` calls *healthy* the positive class. Each baseline calls everybody positive.
"""

# %%
both = pd.DataFrame(index=["the test", "baseline"])
for name, label in [("infected is positive", 1), ("healthy is positive", 0)]:
    answers = [swabs["antigen"], np.full(len(swabs), label)]
    both[name] = [metrics.f1(swabs["pcr"], says, positive=label) for says in answers]
both.round(3)

# %% tags=["build-only"]
assert both.iloc[1, 0] < both.iloc[0, 0] < both.iloc[1, 1] < both.iloc[0, 1]

# %% [markdown]
r"""
The same answers have an F1 of <<both.iloc[0, 0]:.2f>> or <<both.iloc[0, 1]:.2f>>. The higher number says less, because its baseline is almost as high. So always say which class is positive.
"""

# %% [markdown] tags=["sources"]
r"""
## Sources

- The F-measure goes back to C. J. van Rijsbergen (1979), *Information Retrieval*, second edition.
- The floor and its proof come from a Korean blog post, "지도 학습 모형 성능 지표에 대해서 알아보자 with Python".
  The ten travellers and kits A and B come from another, untitled, on precision and recall with COVID kits.
  We do not know the authors of either.
- The antigen test: I. W. Pray and others (2021), doi:10.15585/mmwr.mm695152a3. The other kits are invented.
"""
