"""A slider and a drag in JupyterLab, in the two other engines."""

from selenium.webdriver import Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By

from support.course_files import write_notebook
from support.jupyterlab import IS_KERNEL_IDLE, NOTEBOOK_PANEL
from support.live_figure import POINT_CENTERS
from support.selenium_browsers import wait_for_script

HAS_TEXT = "return document.querySelector('.reglab-figure')?.textContent.includes(arguments[0])"


def test_a_slider_and_a_drag(selenium_driver, notebook_directory, make_notebook_url):
    driver, name = selenium_driver, f"{selenium_driver.name}.ipynb"
    write_notebook(
        notebook_directory / name, "import reglab\nreglab.playground([1, 2, 3, 4], [1, 3, 2, 4])"
    )
    driver.get(make_notebook_url(name))
    wait_for_script(driver, f"return {IS_KERNEL_IDLE}")
    driver.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
    wait_for_script(driver, HAS_TEXT, "R² = 0,640")

    points = driver.execute_script(f"return {POINT_CENTERS}")
    unit_height = (points[3][1] - points[0][1]) / 3
    for index, delta_y in ((1, -1), (2, 1)):  # both onto the diagonal
        x, y = points[index]
        target_y = y + delta_y * unit_height
        actions = ActionBuilder(driver)
        actions.pointer_action.move_to_location(round(x), round(y)).pointer_down()
        actions.pointer_action.move_to_location(round(x), round(target_y)).pointer_up()
        actions.perform()
        wait_for_script(driver, f"return Math.abs({POINT_CENTERS}[{index}][1] - {target_y}) < 2")
    wait_for_script(driver, HAS_TEXT, "R² = 1,000")

    driver.find_element(By.CSS_SELECTOR, ".reglab-figure [type=range]").send_keys(Keys.RIGHT)
    wait_for_script(driver, HAS_TEXT, "Polynom, Grad 2")
    driver.execute_script(f"{NOTEBOOK_PANEL}.sessionContext.shutdown()")
