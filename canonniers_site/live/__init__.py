"""Live updates. A stream says only that something changed; the page then asks for its fragment.

So nothing secret can travel on a stream, and a lost message costs no more than a short delay.
"""
