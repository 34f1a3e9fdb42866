"""The guide."""

from support.scenes.common import scene


@scene
def guide_contents(server, page):
    page.goto(server.referee + "guide/")


@scene
def guide_page(server, page):
    page.goto(server.referee + "guide/pdf.md")
