from io import BytesIO

import pytest
from PIL import ExifTags, Image

from renderers.pictures.uploads import DamagedPicture, PictureTooHeavy, PictureTooLarge, UnreadablePicture, clean_upload
from renderers.text import wording
from rules.core.model.refusals import OverLimit


def saved(image, kind, **options):
    buffer = BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def cleaned(data):
    return Image.open(BytesIO(clean_upload(data, 40)))


@pytest.mark.parametrize(
    ("mode", "kind"), [("RGB", "JPEG"), ("CMYK", "JPEG"), ("L", "BMP"), ("P", "GIF"), ("LA", "PNG"), ("RGBA", "TIFF")]
)
def test_common_files_come_out_alike(mode, kind):
    image = cleaned(saved(Image.new("RGB", (80, 40), (102, 102, 102)).convert(mode), kind))
    assert image.size == (40, 20)
    assert image.convert("RGB").getpixel((9, 9)) == pytest.approx((102, 102, 102), abs=4)


def test_sixteen_bit_grey_is_scaled_and_transparency_is_kept():
    assert cleaned(saved(Image.new("I;16", (8, 8), 0x8080), "PNG")).getpixel((1, 1))[0] == pytest.approx(128, abs=3)
    assert cleaned(saved(Image.new("P", (8, 8)), "PNG", transparency=0)).getpixel((1, 1))[3] == 0


def test_a_phone_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Someone"
    image = cleaned(saved(Image.new("RGB", (80, 40)), "JPEG", exif=exif))
    assert image.size == (20, 40)
    assert not image.getexif()


@pytest.mark.parametrize(
    ("make", "refusal", "words"),
    [
        (lambda: bytes(8 * 2**20 + 1), PictureTooHeavy, "8 MB"),
        (lambda: saved(Image.new("1", (5001, 5000)), "PNG"), PictureTooLarge, "25 megapixels"),
        (lambda: saved(Image.new("1", (1, 25_001)), "PNG"), OverLimit, "25,000 pixels"),
        (lambda: b"name,roll\n", UnreadablePicture, "PNG, JPEG"),
        (lambda: saved(Image.radial_gradient("L"), "PNG")[:500], DamagedPicture, "cut short"),
    ],
)
def test_bad_files_are_refused_with_the_reason(make, refusal, words):
    with pytest.raises(refusal) as caught:
        clean_upload(make(), 40)
    assert words in wording().refusal(caught.value)
