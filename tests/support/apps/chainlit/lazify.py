class LazyProxy:
    def __init__(self, get, **options):
        self._get = get

    def __getattr__(self, name):
        return getattr(self._get(), name)
