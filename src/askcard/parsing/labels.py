"""What an option's label says about itself."""

import re

_OTHER = re.compile(r"\W*(other|something else|i['’]ll explain)\W*(\(.*\))?\W*", re.I)
_RECOMMENDED = re.compile(r"[(（]\s*(recommended|推荐|推奨)\s*[)）]", re.I)


def is_other_option(label: str) -> bool:
    return bool(_OTHER.fullmatch(label))


def is_marked_recommended(label: str) -> bool:
    return bool(_RECOMMENDED.search(label))
