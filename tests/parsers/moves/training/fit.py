"""Fits one network with PyTorch. `parsers/moves/network.py` is the same network in numpy."""

import random
from collections import Counter

import numpy as np
import torch
from torch import nn

from parsers.moves.options import Output
from parsers.moves.scores import Use
from parsers.moves.traits import SENSE, SPELLING
from parsers.moves.views import Role

WIDTH, MEMORY, HIDDEN = 48, 48, 64
BATCH, RATE = 64, 0.009
LEAST_SEEN = 4
LONGEST = 120
HIDE_SPELLING, HIDE_WORD = 0.2, 0.06
"""How often a word is shown only by its cues, as a club's own is, or as wholly unknown."""


class Network(nn.Module):
    def __init__(self, traits):
        super().__init__()
        self.traits = nn.EmbeddingBag(traits, WIDTH, mode="sum")
        self.roles = nn.Embedding(len(Role), WIDTH)
        self.memory = nn.LSTM(WIDTH, MEMORY, bidirectional=True)
        self.hidden = nn.Linear(4 * MEMORY + WIDTH, HIDDEN)
        self.outputs = nn.Linear(HIDDEN, len(Output))
        self.uses = nn.Linear(2 * MEMORY + HIDDEN, len(Use))
        nn.init.normal_(self.traits.weight, std=0.03)
        nn.init.normal_(self.roles.weight, std=0.3)

    def forward(self, terms, facts, owners, roles, present):
        """Takes (term, message, width), (view, width) and three arrays by term and view."""
        terms = terms * _kept(terms.shape, 0.2)
        inputs = (terms.index_select(1, owners) + self.roles(roles) + facts) * present
        states = self.memory(inputs)[0]
        marked = (roles > 0).unsqueeze(2).float()
        peak = (states + (present - 1) * 2).max(0).values
        mean = (states * marked).sum(0) / marked.sum(0).clamp(min=1)
        pooled = torch.cat([peak, mean, facts], 1)
        hidden = self.hidden(pooled * _kept(pooled.shape, 0.15)).relu()
        return self.outputs(hidden), states, hidden


def _kept(shape, share):
    return (torch.rand(shape) >= share) / (1 - share)


def list_traits(examples):
    seen = Counter(t for e in examples for t in {t for row in e.terms + e.facts for t in row})
    return sorted(t for t, n in seen.items() if n >= LEAST_SEEN or not t.startswith(SPELLING))


def fit(examples, traits, seed, epochs):
    """Returns the weights by name."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    chance = random.Random(seed)
    index = {trait: at for at, trait in enumerate(traits)}
    hiding = [{SPELLING: HIDE_SPELLING, SENSE: HIDE_WORD}.get(trait[0], 0) for trait in traits]
    hiding = np.array(hiding)
    coded = [_coded(e, index) for e in examples if len(e.terms) <= LONGEST]
    network = Network(len(traits))
    optimiser = torch.optim.AdamW(network.parameters(), RATE, weight_decay=0.08, fused=True)
    steps = epochs * -(-len(coded) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, steps, pct_start=0.1)
    noise = np.random.default_rng(seed)
    for epoch in range(epochs):
        coded.sort(key=lambda each: len(each[0].terms) * chance.uniform(1, 1.3))
        batches = [coded[at : at + BATCH] for at in range(0, len(coded), BATCH)]
        chance.shuffle(batches)
        total = 0
        for batch in batches:
            loss = _loss(network, batch, hiding, noise)
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.memory.parameters(), 1)
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"seed {seed}, pass {epoch + 1}: loss {total / len(batches):.3f}", flush=True)
    return {name: value.numpy() for name, value in network.state_dict().items()}


def _coded(example, index):
    """Returns the example, and as arrays its terms' and views' traits, its roles and options."""

    def flat(rows):
        found = [(index[t], at) for at, row in enumerate(rows) for t in row if t in index]
        return np.array(found).T

    options = [(views[0], views[-1], output) for output, views in example.options]
    return (
        example,
        flat(example.terms),
        flat(example.facts),
        np.array(example.roles).T,
        np.array(options),
    )


def _bags(network, traits, rows, count):
    starts = np.searchsorted(rows, np.arange(count))
    return network.traits(torch.from_numpy(traits), torch.from_numpy(starts))


def _loss(network, batch, hiding, noise):
    length = max(len(example.terms) for example, *_ in batch)
    firsts = np.cumsum([0] + [len(example.facts) for example, *_ in batch])
    traits, rows = np.hstack([b[1] + [[0], [at * length]] for at, b in enumerate(batch)])
    cells = len(batch) * length
    shown = noise.random(cells)[rows] >= hiding[traits]
    facts, views = np.hstack([b[2] + [[0], [cells + firsts[at]]] for at, b in enumerate(batch)])
    bags = _bags(
        network,
        np.hstack([traits[shown], facts]),
        np.hstack([rows[shown], views]),
        cells + firsts[-1],
    )
    roles = np.zeros((length, firsts[-1]), np.int64)
    present = np.zeros((length, firsts[-1], 1), np.float32)
    for at, (example, _, _, own, _) in enumerate(batch):
        roles[: len(example.terms), firsts[at] : firsts[at + 1]] = own
        present[: len(example.terms), firsts[at] : firsts[at + 1]] = 1
    owners = np.repeat(np.arange(len(batch)), np.diff(firsts))
    terms, facts = bags.split([cells, int(firsts[-1])])
    outputs, states, hidden = network(
        terms.view(len(batch), length, WIDTH).transpose(0, 1),
        facts,
        *map(torch.from_numpy, (owners, roles, present)),
    )
    loss = _choice_loss(outputs, batch, firsts) + _score_loss(
        network, states, hidden, batch, firsts
    )
    return loss / len(batch)


def _choice_loss(outputs, batch, firsts):
    shape = len(batch), max(len(each[4]) for each in batch)
    options = np.zeros((*shape, 3), np.int64)
    listed, right = np.full((2, *shape), -1e4, np.float32)
    for at, (example, *_, own) in enumerate(batch):
        options[at, : len(own)] = own + np.array([firsts[at], firsts[at], 0])
        listed[at, : len(own)] = 0
        right[at, example.right] = 0
    one, other, output = torch.from_numpy(options).unbind(2)
    weights = outputs[one, output] + outputs[other, output] * (one != other)
    total = (weights + torch.from_numpy(listed)).logsumexp(1)
    return (total - (weights + torch.from_numpy(right)).logsumexp(1)).sum()


def _score_loss(network, states, hidden, batch, firsts):
    scored = [(e, firsts[at] + e.scored) for at, (e, *_) in enumerate(batch) if any(e.sums)]
    if not scored:
        return 0
    most = max(len(example.sums) for example, _ in scored)
    listed = np.full((len(scored), most), -1e4, np.float32)
    picks = []
    for at, (example, view) in enumerate(scored):
        listed[at, : len(example.sums)] = 0
        for way, figures in enumerate(example.sums):
            picks += [(at * most + way, term, view, use) for term, use in figures]
    way, term, view, use = torch.tensor(picks).T
    chances = network.uses(torch.cat([states[term, view], hidden[view]], 1)).log_softmax(1)
    ways = torch.from_numpy(listed).flatten().index_add(0, way, chances[range(len(use)), use])
    return -ways.view(len(scored), most).logsumexp(1).sum()
