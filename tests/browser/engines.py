"""Start the system's Firefox or WebKitGTK, and work it through Selenium."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from harness.lab import PATIENCE

NOT_YET = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)


def program(engine, *names):
    """Given no path, Selenium would download the program."""
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.skip(f"{engine} cannot be driven: {names[0]} is not on the PATH.")


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("Firefox", "firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)  # so it makes no requests of its own
    options.set_preference("network.proxy.type", 0)
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(folder))
    options.set_preference("browser.download.alwaysOpenPanel", False)  # it would take the focus
    service = webdriver.FirefoxService(program("Firefox", "geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(folder):
    path = program("WebKitGTK", "WebKitWebDriver")
    # It has no headless mode. Xvfb picks a free display, and prints its number once it is ready.
    command = [program("WebKitGTK", "Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            own = {"DISPLAY": f":{int(screen.stdout.readline())}", "GDK_BACKEND": "x11"}
            own["HOME"] = str(folder)  # for its downloads
            own["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # slow without a graphics card
            service = webdriver.WebKitGTKService(path, env=os.environ | own)
            with webdriver.WebKitGTK(service=service) as driver:
                yield driver
        finally:
            screen.terminate()


class Learner:
    """Each step waits until it can be done."""

    def __init__(self, driver, folder):
        self.driver, self.folder, self.run = driver, folder, driver.execute_script

    def until(self, condition, what=""):
        wait = WebDriverWait(self.driver, PATIENCE, 0.2, NOT_YET)
        return wait.until(lambda _: condition(), what)

    def value(self, expression):
        """In Firefox, a script of Selenium's would not see the page's own constants."""
        return self.run("return window.eval(arguments[0])", expression)

    def wait_for(self, expression):
        return self.until(lambda: self.value(expression), expression)

    def find(self, selector, words=""):
        """The first such element that is shown and holds these words."""
        script = """return [...document.querySelectorAll(arguments[0])].find((node) =>
          node.checkVisibility({ visibilityProperty: true })
          && node.textContent.includes(arguments[1]))"""
        return self.until(lambda: self.run(script, selector, words), f"{selector} {words}")

    def reach(self, selector, words=""):
        element = self.find(selector, words)
        self.run("arguments[0].scrollIntoView({ block: 'center' })", element)
        return element

    def click(self, selector, words=""):
        self.until(lambda: self.reach(selector, words).click() is None, f"{selector} {words}")

    def press(self, keys, holding=None):
        actions = webdriver.ActionChains(self.driver)
        if holding:
            actions.key_down(holding).send_keys(keys).key_up(holding).perform()
        else:
            actions.send_keys(keys).perform()

    def drag(self, element, right):
        actions = webdriver.ActionChains(self.driver).click_and_hold(element)
        actions.move_by_offset(right // 2, 0).move_by_offset(right // 2, 0).release().perform()

    def choose_file(self, path):
        self.driver.find_element(By.CSS_SELECTOR, "input[type=file]").send_keys(str(path))

    def resize(self, width, height):
        self.driver.set_window_size(width, height)
