from playwright.sync_api import expect


def button(tab, name):
    return tab.page.get_by_role("button", name=name, exact=True)


def take(tab, name):
    button(tab, "Take a snapshot…").click()
    tab.page.get_by_role("dialog").get_by_label("Name").fill(name)
    tab.press("Enter")


def test_a_snapshot_is_taken_in_one_tab_and_restored_and_deleted_in_another(open_tab, server):
    one, other = open_tab(view=(100, 100, 100)), open_tab()
    for tab in (one, other):
        tab.page.get_by_role("tab", name="History").click()
    one.drag((90, 100), (99, 100))
    take(one, "<b>wall</b>")
    expect(other.page.get_by_role("region", name="Snapshots")).to_contain_text("<b>wall</b>")
    take(one, "<B>WALL</B>")
    expect(one.page.get_by_role("dialog").get_by_role("alert")).to_contain_text("already a snapshot")
    one.press("Escape")
    server.socket().do("resize", width=95, height=300)

    button(other, "Restore <b>wall</b>").click()
    other.settle()
    assert other.stored().shape == (200, 200) and other.stored()[100, 90:100].all()
    one.settle()
    assert one.app("app.bounds") == [0, 0, 200, 200]
    other.press("Control+z")
    assert other.stored().shape == (300, 95)

    button(other, "Delete <b>wall</b>").click()
    button(other, "Delete").click()
    expect(one.page.get_by_role("region", name="Snapshots")).not_to_contain_text("wall")
