"""The demo page in headless Chromium."""

import os
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def chromium():
    """Its path, from CHROMIUM or the PATH, or None."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


@asynccontextmanager
async def visit(url, *, width=1100, height=800, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium(), args=_OFFLINE)
        page = await browser.new_page(
            viewport={"width": width, "height": height}, device_scale_factor=scale
        )
        await page.goto(url)
        visitor = Visitor(page)
        await visitor.settle()
        yield visitor
        await browser.close()


class Visitor:
    def __init__(self, page):
        self.page = page
        self.channel = page.locator("#channel-message-list")

    async def settle(self):
        # Polled by hand: the page's security policy forbids Playwright's own way of waiting.
        for _ in range(600):
            await self.page.wait_for_timeout(100)
            if await self.page.evaluate("() => window.simcordPreview?.ready"):
                return
        raise AssertionError("The page never became ready")

    async def become(self, name):
        await self.page.locator("#viewer-picker").select_option(label=name)
        await self.settle()

    async def type_command(self, command, options):
        """`options` are pairs of a name and a text. A required option's name is empty."""
        await self.page.locator("#channel-composer-input").fill(f"/{command}")
        await self.page.locator("#command-picker-listbox [role=option]").first.click()
        for option, text in options:
            if option:
                await self.page.locator(".command-ghost").click()
                await self.page.get_by_role("option", name=option).first.click()
            await self.page.keyboard.type(text)
        await self.page.locator("#send-message").click()
        await self.settle()

    async def press(self, label):
        await self.channel.get_by_role("button", name=label, exact=True).last.click()
        await self.settle()

    async def pick(self, option):
        """Pick one option in the last menu, which takes several."""
        await self.channel.locator(".select-trigger").last.click()
        await self.page.get_by_role("option", name=option).click()
        await self.page.locator(".select-apply:visible").click()
        await self.settle()
