from askcard.fixtures import *  # noqa: F403
