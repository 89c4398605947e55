"""The balance lab: bots fight a question out many times, as a background job.

    questions   a campaign's rows -> a `LabPlan`            services   queue a run, or cancel it
    tasks       the job, which hands fights to a `pool`     reports    `LabFindings` -> figures and charts

`plans`, `pool_process` and `reports` are pure.
"""
