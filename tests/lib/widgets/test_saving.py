from course_lib import widgets
from course_tools.workspace.launcher import save_stills

VIEW = "application/vnd.jupyter.widget-view+json"


def saved(*bundles):
    cells = [
        {"cell_type": "markdown"},
        {"outputs": [{"text": "hi"}, *({"data": b} for b in bundles)]},
    ]
    notebook = {"cells": cells, "metadata": {"widgets": {"state": "large"}}}
    save_stills(model={"type": "notebook", "content": notebook}, path="mine.ipynb")
    return notebook


def test_an_interactive_is_saved_as_its_still():
    bundle, _ = widgets.confusion([0, 1], [1, 1])._repr_mimebundle_()
    assert saved(bundle)["metadata"] == {}
    assert set(bundle) == {"image/png", "text/plain"}


def test_a_learners_own_widget_keeps_its_state():
    bundle = {VIEW: {"model_id": "1"}, "text/plain": "IntSlider()"}
    assert "widgets" in saved(bundle)["metadata"]
    assert VIEW in bundle


def test_other_files_are_left_alone():
    model = {"type": "file", "content": "a,b"}
    save_stills(model=model)
    assert model == {"type": "file", "content": "a,b"}
