"""What each call of `mallbots_mall.api` expects of its service, in a module of the same name.

A row goes into the pacts of whichever clients make its call.
"""
