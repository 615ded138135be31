from chainlit.utils import utc_now
