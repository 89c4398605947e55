"""Finished fights: their replays, and the careers that they add up to.

reading     a log as `combat.commentary` takes it
replay      one viewer's frames, chart and highlights
records     the summaries that careers are made of, kept in step with each fight's end
"""
