"""A scene as a picture."""

from PIL import Image, ImageDraw

from renderers.pictures.colours import ink_on
from renderers.pictures.fonts import Face
from renderers.pictures.lettering import Line, write
from renderers.pictures.picture import Picture, encode
from renderers.pictures.theme import Theme
from rules.core.scene import Scene


def draw_board(scene: Scene, theme: Theme, *, zoom: bool = False) -> Picture:
    board = scene.board
    scale = 1200 / max(board.width, board.depth)
    image = Image.new("RGB", (round(board.width * scale), round(board.depth * scale)), theme.ground[1])
    pen = ImageDraw.Draw(image)
    for piece in board.terrain:
        pen.polygon([(x * scale, y * scale) for x, y in piece.outline], theme.ground[0], theme.frame)
    for token in scene.tokens:
        centre, paint = (token.position.x * scale, token.position.y * scale), theme.paint(token.hue)
        pen.circle(centre, max(22, token.radius * scale), paint, theme.frame)
        write(image, centre, Line(token.label, 26, Face.BOLD), ink_on(paint), "centre")
    return encode(image, "board", f"{scene.title}. " + ", ".join(token.name for token in scene.tokens))
