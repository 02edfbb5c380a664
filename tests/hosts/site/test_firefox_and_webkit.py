"""A smoke test of the website in Firefox and WebKit."""

from selenium.webdriver import ActionChains, Keys

from support.selenium_browsers import wait_for_script
from support.website import IS_INTERACTIVE

GET_CHANGED_POSITION = (
    "const now = arguments[0].dataset.position; return now !== arguments[1] && now"
)


def test_a_slider_a_drag_an_exercise_and_a_reload_offline(selenium_driver, server):
    driver = selenium_driver

    def find_element(selector):
        element = driver.find_element("css selector", selector)
        driver.execute_script(
            "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", element
        )
        return element

    driver.get(server.url + "01_grundlagen.html")
    wait_for_script(driver, f"return {IS_INTERACTIVE}")
    stage = find_element("#abbildung-spielwiese .reglab-stage")
    start = stage.get_attribute("data-position")
    find_element("#abbildung-spielwiese [type=range]").send_keys(Keys.ARROW_RIGHT)
    slider_position = wait_for_script(driver, GET_CHANGED_POSITION, stage, start)
    assert "Grad 2" in stage.get_attribute("textContent")
    point = find_element("#abbildung-spielwiese .reglab-point circle")
    ActionChains(driver).click_and_hold(point).move_by_offset(15, -15).move_by_offset(
        15, -15
    ).release().perform()
    wait_for_script(driver, GET_CHANGED_POSITION, stage, slider_position)

    exercise = ".site-card[data-card*='exercise:theta_by_hand']"
    editor = find_element(f"{exercise} .cm-content")
    editor.click()
    ActionChains(driver).key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL).perform()
    ActionChains(driver).send_keys("theta_by_hand = [0.5, 1.5]").perform()
    find_element(f"{exercise} .site-main").click()
    has_text = "return document.querySelector(arguments[0]).textContent.includes(arguments[1])"
    wait_for_script(driver, has_text, exercise, "Richtig!")

    wait_for_script(
        driver,
        "return document.documentElement.dataset.offline && !!navigator.serviceWorker.controller",
    )
    server.failing_paths.add("/")
    driver.get(server.url + "01_grundlagen.html?again")  # the driver's refresh skips all caches
    wait_for_script(driver, f"return {IS_INTERACTIVE}")
    wait_for_script(driver, has_text, exercise, "Richtig!")
    find_element(f"{exercise} .cm-content").click()
    ActionChains(driver).send_keys(Keys.END, Keys.ENTER, "print(50 - 8)").perform()
    find_element(f"{exercise} .site-main").click()
    wait_for_script(driver, has_text, f"{exercise} .site-printed", "42")
