"""The screens that the page must fit, as width and height."""

DESKTOP = (1440, 900)
LAPTOP = (1280, 720)
PHONE = (390, 664)
SMALL_PHONE = (360, 640)
SIDEWAYS = (844, 390)
SMALL_SIDEWAYS = (667, 375)
SMALLEST_SIDEWAYS = (568, 320)
TELEVISION = (1920, 1080)
