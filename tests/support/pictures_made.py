"""Small pictures, made on the spot."""

from io import BytesIO

from PIL import Image

from tenfoot.formats.imported import Picture


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def png(colour="red", size=(40, 20)):
    return saved(Image.new("RGB", size, colour))


def picture(colour="red", size=(40, 20)):
    return Picture.of(png(colour, size), size, "image/png")


def opened(made):
    return Image.open(BytesIO(made.data)).convert("RGB")
