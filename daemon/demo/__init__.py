"""The demo: simulated players on the practice forum, and the real daemon on a fast clock.

`voices` is how they write, `players` what they decide, `stage` the forum and the configuration,
and `show` the loop that lets time pass. The master is the user (`session`), or `autopilot`.
"""
