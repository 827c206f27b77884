from playwright.sync_api import expect


def test_a_click_on_the_map_sets_both_sliders(visitor):
    visitor.open("evaluate", example="coverage")
    visitor.page.get_by_role("tab", name="Map of α and θ").click()
    expect(visitor.widget("quotation")).to_contain_text("8 cases held back")

    def click_the_top_left_cell():
        visitor.settle()
        box = visitor.page.get_by_test_id("stVegaLiteChart").bounding_box()
        visitor.page.mouse.click(box["x"] + 80, box["y"] + 46)
        for setting, value in {"alpha": "1.00", "theta": "0.00"}.items():
            expect(visitor.widget(f"setting_{setting}").get_by_test_id("stSliderThumbValue")).to_have_text(
                value
            )

    click_the_top_left_cell()
    visitor.slide("setting_theta", 1)
    click_the_top_left_cell()
    visitor.page.get_by_role("tab", name="Compare methods").click()
    expect(visitor.page.get_by_text("picked on the map from these same rows")).to_be_visible()
