"""Two different packages must not have one version, or pip keeps a student's old one."""

import hashlib
import inspect

import bayesnotes as bn

# Add a line for each new version. Never change the line of one that has been published.
FINGERPRINTS = {
    "0.3.0": "7b9d0b1a2952",
    "0.4.0": "8f436c44c01e",
    "0.4.1": "8f436c44c01e",
}


def public_calls():
    """Each public name with its arguments' names, and nothing that depends on a library."""
    for name in bn.__all__:
        thing = getattr(bn, name)
        members = {name: thing}
        if inspect.isclass(thing):
            ours = [base for base in thing.__mro__ if base.__module__.startswith("bayesnotes")]
            members |= {
                f"{name}.{key}": getattr(thing, key)
                for base in ours
                for key in vars(base)
                if key == "__init__" or not key.startswith("_")
                if not key.endswith("_request")
            }
        for full_name, member in members.items():
            takes_arguments = inspect.isfunction(member) or inspect.ismethod(member)
            yield full_name, list(inspect.signature(member).parameters) if takes_arguments else []


def fingerprint():
    return hashlib.sha256(repr(sorted(public_calls())).encode()).hexdigest()[:12]


def test_the_version_rises_when_a_public_name_or_argument_changes():
    assert FINGERPRINTS.get(bn.__version__) == fingerprint(), (
        "Raise __version__ in bayesnotes/__init__.py, unless this version is still unpublished, "
        f'and enter "{fingerprint()}" for it in FINGERPRINTS.'
    )


def test_the_fingerprint_sees_a_new_argument_and_a_new_method(monkeypatch):
    seen = {fingerprint()}
    monkeypatch.setattr(bn.BayesTable, "update", lambda self, something_new: None)
    seen.add(fingerprint())
    monkeypatch.setattr(bn.NaiveBayes, "guess", lambda self: None, raising=False)
    assert len(seen | {fingerprint()}) == 3
