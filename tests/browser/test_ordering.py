from playwright.sync_api import expect

from commlab import detect, generate

LINK = "communities?generate=tam&generate.p=0.7&found0=ordering"


def metric(app, half, label):
    metrics = app.page.locator(f".st-key-tour_{half}").get_by_test_id("stMetric")
    return metrics.filter(has_text=label).get_by_test_id("stMetricValue")


def cut_line(app):
    chart = app.page.locator(".st-key-tour_rule .js-plotly-plot")
    return chart.evaluate("chart => chart.data.findLast(trace => trace.name === 'Cut line').y[0]")


def test_the_slider_recuts_the_tour_and_the_cuts_can_be_kept(app):
    graph = generate("tam", p=0.7)
    nmi = {r: f"{detect(graph, 'ordering', r=r).scores['nmi_0']:.3f}" for r in (None, 0.8, 0.7)}
    assert len(set(nmi.values())) == 3
    app.open(LINK)
    expect(metric(app, "rule", "NMI, actors")).to_have_text(nmi[0.8])
    before = cut_line(app)

    app.page.get_by_role("slider", name="Cut level r").press("PageDown")
    app.settle().sees("The paper's rule at r = 0.7")
    expect(metric(app, "rule", "NMI, actors")).to_have_text(nmi[0.7])
    expect(metric(app, "automatic", "NMI, actors")).to_have_text(nmi[None])
    assert cut_line(app) < before

    app.click("Keep these cuts as a partition")
    expect(app.page.get_by_role("combobox", name="Partition on show")).to_have_value(
        "Order optimisation, cut level r 0.7"
    )
    app.sees("The paper's rule at r = 0.7")
