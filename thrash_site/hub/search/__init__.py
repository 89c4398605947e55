"""Full-text search across a campaign.

A search begins with the texts that the member may read now (`sources`), and looks them up by digest in an index that
holds only words (`index`). So a secret is never a candidate: it cannot be counted, ranked or quoted, however lately it
became one, and no service has to remember to tell the index of a change.
"""
