"""Liquids: the step models, sleeping chunks, traces, settling and cavity fill."""
