"""Cells that ask about data, for the tests and the screenshots."""

SETUP = '''
import enum, pathlib, datetime, typing
import askcard, matplotlib.pyplot as plt, pandas as pd
from pydantic import BaseModel, Field, field_validator, model_validator

stats = ["mean", "max", "p95", "count"]
sensors = ["pressure", "flow", "température", "voltage", "humidity", "torque", "speed"]
columns = [f"{s}_{n:02}_{stat}" for s in sensors for n in range(11) for stat in stats]
df = pd.DataFrame({name: [(n * 7 + at) % 11 for n in range(40)] for at, name in enumerate(columns)})

class Loss(enum.Enum):
    LOG = "log loss"
    HINGE = "hinge"

class Stopping(BaseModel):
    patience: int = Field(5, ge=1, description="Rounds without a gain")
    restore_best: bool = True

class TrainConfig(BaseModel):
    """How the churn model is trained."""
    name: str = Field(title="Run name", description="Lower case, without spaces")
    loss: Loss = Loss.LOG
    rate: float = Field(0.1, gt=0, le=1, title="Learning rate")
    epochs: int = 20
    metrics: list[typing.Literal["AUC", "F1", "Recall"]] = ["AUC"]
    cutoff: datetime.date | None = Field(None, description="Leave empty to use every row")
    output: pathlib.Path = pathlib.Path("models")
    early_stopping: Stopping = Stopping()

    @field_validator("name")
    @classmethod
    def is_a_slug(cls, name):
        if " " in name:
            raise ValueError("A run name cannot hold spaces.")
        return name

    @model_validator(mode="after")
    def can_stop(self):
        if self.early_stopping.patience >= self.epochs:
            raise ValueError("Patience must be less than the epochs.")
        return self

def treatments(count):
    names = ["Keep", "Fill in", "Drop"]
    return [
        askcard.Question(
            f"`{column}`, {at * 3}% missing", id=column,
            options=[askcard.Option(n, recommended=n == "Drop" and at > 5) for n in names],
        )
        for at, column in enumerate(columns[:count])
    ]
print("ready")
'''
SCENES = {
    "many": 'r = askcard.choose("Which columns are features?", df.columns, multi=True)',
    "previews": (
        'r = askcard.choose("What should the model predict?", df.columns,'
        " preview=lambda name: df[name].describe())"
    ),
    "evidence": (
        'r = askcard.choose("How many bins?", [3, 6, 11], show=[df.iloc[:3, :9],'
        r' r"Sturges suggests $k = \lceil \log_2 n \rceil + 1$:" "\n```python\n'
        r"""df['flow'].hist(bins=7)  # of 40 rows\n```"],"""
        " preview=lambda n: df.iloc[:, 0].hist(bins=n, figsize=(4, 2.6)))"
    ),
    "form": "r = askcard.form(TrainConfig)",
    "table": "r = askcard.ask(treatments(8))",
}
