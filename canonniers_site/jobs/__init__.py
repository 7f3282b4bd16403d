"""Work done later. Each app defines its kinds of job in its `tasks.py`.

What is owed is always written in the app's own rows, where the kind's `find` sees it. A message to
Celery only makes it sooner, and a `Job` row only records the attempts at it.
"""
