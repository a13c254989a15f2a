"""Works a page as a person with a phone does: by tapping what they can see."""

from itertools import combinations, count

_SHOWN = """
const shown = (selector) => [...document.querySelectorAll(selector)].filter((found) => {
  for (let part = found; part; part = part.parentElement) {
    if (getComputedStyle(part).display === "none") return false;
  }
  return found.checkVisibility();
});
const words = (found) => (found.innerText ?? found.textContent).replace(/\\s+/g, " ").trim();
const box = (found) => {
  const { left, top, right, bottom } = found.getBoundingClientRect();
  return [left, top, right, bottom];
};
"""
_FILES = count()


class Phone:
    def __init__(self, browser, folder):
        self.browser, self.folder = browser, folder

    def open(self, page, address="", scripts=True, dark=False):
        """Saves the page's bytes as a new file, and opens that."""
        path = self.folder / f"{next(_FILES)}.html"
        path.write_bytes(page)
        self.url, command = path.as_uri(), self.browser.execute_cdp_cmd
        size = {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": True}
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        command("Emulation.setDeviceMetricsOverride", size)
        command("Emulation.setEmulatedMedia", {"features": [scheme]})
        command("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        self.scripts = scripts
        self.browser.get(self.url + address)

    def go(self, address):
        self.browser.get(self.url + address)
        self._settle()

    def back(self):
        self.browser.back()
        self._settle()

    def run(self, script, *arguments):
        return self.browser.execute_script(_SHOWN + script, *arguments)

    def read(self, selector):
        """The words of each element that shows."""
        return self.run("return shown(arguments[0]).map(words)", selector)

    def boxes(self, selector):
        return self.run("return shown(arguments[0]).map(box)", selector)

    def colours(self, selector, paint):
        script = "return shown(arguments[0]).map((one) => getComputedStyle(one)[arguments[1]])"
        found = self.run(script, selector, paint)
        return [tuple(map(int, colour[4:-1].split(","))) for colour in found]

    def tap(self, selector, saying=""):
        """Taps the first element that shows and has these words, after scrolling it clear of the map."""
        x, y = self.run(
            """
            const found = shown(arguments[0]).find((one) => words(one).includes(arguments[1]));
            if (!found.closest("figure")) found.scrollIntoView({ block: "end" });
            const [left, top, right, bottom] = box(found);
            return [(left + right) / 2, (top + bottom) / 2];
            """,
            selector,
            saying,
        )
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
            self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", event)
        self._settle()

    def read_everything(self):
        """All that can be read by opening folds and tabs, none of which may make the page wider."""
        return self.run(
            """
            const read = () => {
              for (const fold of document.querySelectorAll("details")) fold.open = true;
              if (document.documentElement.scrollWidth > 360) throw new Error("It scrolls sideways.");
              return [words(document.body), ...shown("svg text").map(words)].join(" ");
            };
            const tabs = shown("[aria-pressed]");
            return [read(), ...tabs.map((tab) => (tab.click(), read()))].join(" ");
            """
        )

    def _settle(self):
        """Lets the page hear of a change of address."""
        if self.scripts:
            self.browser.execute_async_script("setTimeout(arguments[0])")


def overlapping(boxes, gap=0):
    return [
        (a, b)
        for a, b in combinations(boxes, 2)
        if min(a[2], b[2]) + gap > max(a[0], b[0]) and min(a[3], b[3]) + gap > max(a[1], b[1])
    ]


def holds(outer, inner):
    return all(outer[i] <= inner[i] and inner[i + 2] <= outer[i + 2] for i in (0, 1))
