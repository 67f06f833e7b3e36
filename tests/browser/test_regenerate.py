from cenote.generate import generate_world


def test_each_throw_of_the_dice_generates_the_selection_again(open_tab, server):
    generate_world(server.folder / "cave.cenote", size=(200, 200), seed=1)
    tab = open_tab("cave", view=(100, 100, 50))
    first = tab.stored()
    tab.press("r")
    tab.drag((60, 80), (119, 129))
    tab.app("app.actions.run('edit.regenerate')")
    seen = [first]
    for _ in range(2):
        tab.page.get_by_role("button", name="Generate with another seed").click()
        tab.settle()
        seen.append(tab.stored())
        changed = seen[-1] != seen[-2]
        assert 0 < changed[80:130, 60:120].sum() == changed.sum()
    tab.page.get_by_role("button", name="Done").click()
    tab.press("Control+z", "Control+z")
    assert (tab.stored() == first).all()
