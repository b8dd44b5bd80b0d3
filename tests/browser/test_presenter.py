from playwright.sync_api import expect

from benchmarks import driving

expect.set_options(timeout=120_000)


def test_presenter_view_fits_a_projector_and_works_from_the_keyboard(page, tmp_path):
    with driving.serving(["present", "03"], tmp_path) as (address, token):
        page.goto(f"{address}/?token={token}")
        expect(page.locator(".agnostic-explorer img")).to_have_count(3)
        text = page.locator("body").inner_text()
        assert "Theorem 3 (lecture A)" in text
        assert "def best_failure" not in text
        assert "waiting for a head" not in text

        cells = page.locator(".jp-Cell", has=page.locator(".agnostic-explorer"))
        for cell in cells.all():
            assert cell.bounding_box()["height"] <= 720
            assert cell.locator("img").bounding_box()["height"] >= 380

        image, reading = cells.nth(1).locator("img"), cells.nth(1).locator(".agnostic-caption")
        before = image.get_attribute("src")
        cells.nth(1).locator(".noUi-handle").first.press("ArrowRight")
        expect(reading).to_contain_text("With m = 40 ")
        expect(image).not_to_have_attribute("src", before)
        for _ in range(6):  # each of the three sliders has a handle and a readout
            page.keyboard.press("Tab")
        expect(cells.nth(1).get_by_role("button", name="Reset")).to_be_focused(timeout=5000)
        page.keyboard.press("Enter")
        expect(reading).to_contain_text("With m = 25 ")
