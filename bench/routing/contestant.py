"""semantic-router in a process of its own: a heat on stdin, its result on stdout."""

import json
import os
import sys
import time
from itertools import cycle
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
from onnxruntime import InferenceSession
from semantic_router import IndexedRouter, Route
from semantic_router.encoders import DenseEncoder
from tokenizers import Tokenizer


def encoder_of(weights, folder):
    """The model on ONNX Runtime, with no padding and no PyTorch."""
    session = InferenceSession(weights)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(200)

    def embed(text):
        ids = np.array([tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector = session.run(None, inputs)[0][0].mean(axis=0)
        return (vector / np.linalg.norm(vector)).tolist()

    class Encoder(DenseEncoder):
        def __call__(self, docs):
            return [embed(text) for text in docs]

        # Saves it a hop to another thread for each request.
        async def acall(self, docs):
            return self(docs)

    return Encoder(name="onnx")


def main():
    heat = json.load(sys.stdin)
    routes = [Route(name=agent["name"], utterances=texts) for agent, texts in zip(heat["agents"], heat["texts"])]
    encoder = encoder_of(sys.argv[1], Path(heat["home"], "model"))
    router = IndexedRouter(encoder=encoder, routes=routes, aggregation="max")
    warm = time.perf_counter() + heat["warmUpSeconds"]
    for request in cycle(heat["warmUp"]):
        if time.perf_counter() > warm:
            break
        router(request)
    start = time.perf_counter()
    answers = [router(request).name for request in heat["requests"]]
    print(json.dumps({"answers": answers, "milliseconds": (time.perf_counter() - start) * 1000}))


main()
