"""Getting about a fighter's pages in a browser."""


def open_under_more(page, name):
    tabs = page.get_by_role("navigation", name="This fighter")
    tabs.get_by_text("More", exact=True).click()
    tabs.get_by_role("link", name=name, exact=True).click()
