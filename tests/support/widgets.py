"""Plays the browser's part towards a widget."""


def send_from_browser(widget, content):
    widget.comm.handle_msg(
        {"content": {"data": {"method": "custom", "content": content}}, "buffers": []}
    )
