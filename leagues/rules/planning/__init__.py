"""Giving matches dates that their teams and rooms can manage.

The problem is that of Van Bulck, Goossens and Spieksma, "Scheduling a non-professional indoor
football league" (Annals of Operations Research 275, 2019), with rooms and other fixtures added.
"""
