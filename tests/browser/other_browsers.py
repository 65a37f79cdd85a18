"""WebKit and Firefox, through Selenium."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

from selenium import webdriver
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.programs import find_program

NOT_READY = (ElementClickInterceptedException, ElementNotInteractableException, StaleElementReferenceException)


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox-esr", "firefox", package="firefox-esr")
    options.add_argument("-headless")
    program = find_program("geckodriver", package="geckodriver", installer="micromamba install -c conda-forge")
    service = webdriver.FirefoxService(program)
    with webdriver.Firefox(options=options, service=service) as driver:
        yield driver


@contextmanager
def webkit():
    program = find_program("WebKitWebDriver", package="webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(min(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    with _display() as display:
        service = webdriver.WebKitGTKService(program, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            yield driver


@contextmanager
def _display():
    """WebKitGTK has no headless mode."""
    command = [
        find_program("Xvfb", package="xvfb"),
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1400x900x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


class Visitor:
    def __init__(self, driver, server):
        self.driver, self.server = driver, server

    def until(self, condition, what):
        return WebDriverWait(self.driver, 20, 0.05, NOT_READY).until(
            lambda _: condition(), f"{what} at {self.driver.current_url}"
        )

    def go(self, path):
        self.driver.get(urljoin(self.server.url, path))

    def find(self, selector):
        def shown():
            return next(
                (node for node in self.driver.find_elements(By.CSS_SELECTOR, selector) if node.is_displayed()), None
            )

        return self.until(shown, selector)

    def click(self, *selectors):
        for selector in selectors:
            node = self.find(selector)
            self.until(lambda: not self.run("return document.querySelector('.settling')"), "settled")
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", node)
            node.click()

    def run(self, script):
        return self.driver.execute_script(script)

    def sees(self, text):
        self.until(lambda: text in self.run("return document.body?.innerText ?? ''"), text)
