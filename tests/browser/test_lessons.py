"""A teacher takes a class through a lesson on a 1280 × 720 projector."""

from playwright.sync_api import expect

LOWEST_EDGE = """Math.max(...[...document.querySelectorAll('[data-testid=stElementContainer]')]
    .map(element => element.getBoundingClientRect().bottom))"""


def click_cell(visitor, key, x, row, **options):
    """Rows are 25 pixels high, under a heading of 33."""
    box = visitor.widget(key).get_by_test_id("data-grid-canvas").bounding_box()
    visitor.page.mouse.click(box["x"] + x, box["y"] + 20 + 25 * row, delay=50, **options)


def test_a_lesson_is_stepped_edited_predicted_and_shared(new_visitor):
    teacher = new_visitor()
    page, working = teacher.page, teacher.widget("learn_working")
    teacher.open("learn", lesson="coverage", step=2)
    expect(working.get_by_text("Boundary", exact=True)).to_have_count(2)
    teacher.slide("learn_alpha", -5)
    expect(working.get_by_text("Boundary", exact=True)).to_have_count(1)
    teacher.slide("learn_alpha", 5)

    click_cell(teacher, "grid_learn_sheet", 290, 2)
    teacher.settle()
    page.keyboard.press("Enter")
    page.locator("#portal input").fill("3")
    page.keyboard.press("Enter")
    expect(working.get_by_text("6/9", exact=True)).to_be_visible()
    page.get_by_role("button", name="Undo edits").click()
    expect(working.get_by_text("6/8", exact=True)).to_be_visible()

    for step in range(3, 7):
        teacher.settle()
        assert page.evaluate(LOWEST_EDGE) <= 720 and page.locator(".katex-error").count() == 0
        page.keyboard.press("PageDown")
        page.wait_for_url(f"**step={step}*")
    teacher.settle()
    click_cell(teacher, "grid_learn_marks_pending", 70, 4)
    expect(working).to_contain_text("Row 4, attribute a")
    working.get_by_role("button", name="∗").click()
    expect(working).to_contain_text("Right: ∗")

    page.get_by_text("简体中文").click()
    expect(working.get_by_role("heading")).to_have_text("待定矩阵")
    teacher.settle()
    assert "alpha" not in page.url and "example" not in page.url
    student = new_visitor()
    student.page.goto(page.url)
    expect(student.widget("learn_working").get_by_role("heading")).to_have_text("待定矩阵")
