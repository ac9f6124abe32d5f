"""The page, opened from a file in headless Chromium."""

import shutil

import pytest

from spacy_okgraph import Evidence, Graph, Triple

pytestmark = pytest.mark.integration


@pytest.fixture(scope="module")
def browser():
    from selenium import webdriver

    driver = shutil.which("chromedriver")
    assert driver, "These tests need Chromium and chromedriver."
    options = webdriver.ChromeOptions()
    for argument in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--window-size=1280,800"):
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chromium:
        yield chromium


class Page:
    def __init__(self, browser, graph, folder):
        graph.export(folder / "graph.html")
        browser.get((folder / "graph.html").as_uri())
        self.browser = browser

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def texts(self, selector):
        return [element.get_attribute("textContent") for element in self.all(selector)]

    def wait_for(self, term):
        from selenium.webdriver.support.ui import WebDriverWait

        WebDriverWait(self.browser, 20, 0.05).until(lambda _: self.browser.title.startswith(f"{term} ·"))

    def search(self, typed, term):
        (box,) = self.all("#search")
        box.clear()
        box.send_keys(typed, "\n")
        self.wait_for(term)

    def click_edge(self, kind):
        from selenium.webdriver import ActionChains

        ActionChains(self.browser).click(self.all(f".edge.{kind} text")[0]).perform()


@pytest.fixture
def page_of(browser, tmp_path):
    yield lambda graph: Page(browser, graph, tmp_path)
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
    assert browser.get_log("browser") == []


def test_search_draws_a_term_and_an_edge_gives_its_evidence(page_of, graph, world):
    page = page_of(graph)
    page.search("spai", "Spain")
    assert page.texts(".node.class text") == ["country"]
    assert set() < set(page.texts(".node.sibling text")) < set(world.capitals)
    page.click_edge("class")
    triple = next(t for t in graph if (t.subject, t.object) == ("Spain", "country"))
    best = triple.evidence[0]
    assert page.texts("#evidence blockquote")[0] == f"{best.text}Document: {best.document}"
    assert {"Madrid", "Valencia"} == set(page.texts(".node.relation text"))
    page.click_edge("relation")
    assert "Spain" in page.texts("#evidence mark")
    assert "is_a" not in page.texts("#evidence h2")[0]
    page.all(".node.class")[0].click()
    page.wait_for("country")
    assert set() < set(page.texts(".node.member text")) < set(world.capitals)
    page.browser.back()
    page.wait_for("Spain")


def test_markup_stays_text(page_of, awkward):
    page = page_of(awkward)
    for term in ("<b>bold</b>", "</script><!--", "乌兹别克斯坦", "C++", "AT&T", "a%20b", "__proto__"):
        page.search(term, term)
        assert page.texts(".centre text") == [term]
        page.click_edge("class")
        assert page.texts("#evidence mark")[0] == term
        assert not page.all("b")
    page.search("sao paulo", "São Paulo")


def test_a_large_graph_makes_few_elements(page_of):
    evidence = [Evidence("A sentence.", "doc", 0, 11)]
    page = page_of(Graph(Triple(f"term {n}", "is_a", f"class {n % 3}", 0.5, evidence) for n in range(60_000)))
    page.search("class 1", "class 1")
    assert len(page.all("*")) < 500
    page.all("#details button.note")[0].click()
    assert len(page.all(".row")) == 100


def test_an_empty_graph_says_so(page_of):
    assert page_of(Graph()).texts("#evidence") == ["This graph is empty."]
