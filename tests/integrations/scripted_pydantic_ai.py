from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel


def scripted(*calls):
    """A model that makes these calls in turn, then repeats the last thing that it was sent."""
    received = []

    def respond(messages, info):
        received.append(messages[-1].parts[-1])
        if len(received) <= len(calls):
            return ModelResponse([ToolCallPart("ask_user", calls[len(received) - 1])])
        return ModelResponse([TextPart(received[-1].content)])

    model = FunctionModel(respond)
    model.received = received
    return model
