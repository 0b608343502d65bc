"""The planted themes. A sentence is a subject, a predicate and a consequence, each from one theme."""

from typing import NamedTuple


class Theme(NamedTuple):
    subjects: list[str]
    predicates: list[str]
    consequences: list[str]


def _theme(subjects: str, predicates: str, consequences: str) -> Theme:
    return Theme(*([option.strip() for option in part.split("|")] for part in (subjects, predicates, consequences)))


THEMES = {
    "Pay": _theme(
        "My salary | The annual bonus | Our hourly wage | The pension | My pay | The starting salary",
        "is below the market rate | has not matched inflation | was frozen in the budget | barely covers the rent"
        "| earns less than competitors pay | needs a fair raise",
        "so money is tight | and the bills keep rising | so I cannot afford to save | and a raise is overdue"
        "| while prices and rent climb",
    ),
    "Workload": _theme(
        "The workload | Our backlog | Each deadline | Weekend overtime | The night shift | Constant overtime",
        "leaves everyone exhausted | is too heavy for a short rota | causes stress and burnout"
        "| piles urgent tasks on us | means relentless pressure | never allows a break",
        "so we skip lunch breaks | and I feel tired and stressed | because we are understaffed"
        "| and burnout is spreading | so tasks miss the deadline",
    ),
    "Managers": _theme(
        "My manager | Our supervisor | The director | Senior leadership | My boss | The line manager",
        "rarely listens to feedback | explains decisions honestly | ignores our concerns | treats us with respect"
        "| communicates poorly in meetings | announces decisions without consulting us",
        "and that shapes our trust | so honest feedback matters | and meetings lack respect"
        "| so trust in leadership varies | and communication suffers",
    ),
    "Training": _theme(
        "The training course | A mentor | The coding workshop | The apprenticeship | Online training | Mentoring",
        "taught me new skills | led to a qualification | prepared me for promotion | helped me learn quickly"
        "| opened a career path | builds professional skills",
        "and my career can develop | so I keep learning | and I gained a certificate"
        "| so promotion seems possible | and I want to study further",
    ),
    "Equipment": _theme(
        "My laptop | The printer | Our software | The old computer | The network | The database server",
        "crashes after every update | is slow and outdated | loses files and passwords | needs an urgent repair"
        "| shows an error on the screen | drops the wifi connection",
        "so I restart the computer | and the helpdesk closes the ticket | so we need an upgrade"
        "| and the software freezes | so files are lost",
    ),
    "Commute": _theme(
        "The commute | The morning bus | My train | The car park | The journey | Traffic on the road",
        "is crowded and delayed | involves miles of traffic | is far from the station | makes travel miserable"
        "| has no parking spaces | is cancelled in winter",
        "so I cycle or drive | and I arrive late | so a shuttle bus would be welcome"
        "| and parking is scarce | so I walk from the station",
    ),
}

# Sentences that belong to no theme.
ASIDES = [
    "That is all I wanted to say.",
    "Thanks for asking.",
    "I have mentioned this before.",
    "Otherwise things are fine.",
    "I hope somebody reads this.",
]
