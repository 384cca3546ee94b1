"""MCP tools that show a card in an open notebook, for agents that run outside its kernel.

`tools` and `stdio` face the agent, `notebooks` and `connection` face Jupyter, and `in_kernel`
runs in the notebook's kernel.
"""

# Jupyter AI finds this list through the entry point group `jupyter_server_mcp.tools`.
TOOLS = [
    "askcard.server.tools:ask_user",
    "askcard.server.tools:request_approval",
    "askcard.server.tools:wait_for_answer",
]
