"""The balance lab: bots fight a question out many times, away from the web process.

    questions   a campaign's rows -> a `Plan`           services    queue it, or cancel it
    foreman     the chore that hands it to `worker`s    reports     `Findings` -> figures and charts

`plans`, `worker` and `reports` are pure.
"""
