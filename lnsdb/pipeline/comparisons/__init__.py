"""Tests of one group against another, trends and correlations."""
