"""Flower's process. Arguments: PORT ADDRESS. The login is in FLOWER_BASIC_AUTH, to keep it off the command line."""

import os
import sys

from flower.app import Flower
from flower.options import options
from flower.urls import settings as web_settings

from orchestrator import settings
from orchestrator.services.connection import connect_redis

from .app import create_celery_app


def main(port: int, address: str) -> None:
    """Serve a read-only Flower on `address` and `port`."""
    # Flower's own command is not used, because it would run any flowerconfig.py in the current directory.
    options.port = port
    options.address = address
    options.basic_auth = [os.environ["FLOWER_BASIC_AUTH"]]
    options.read_only = True
    options.tasks_columns = "name,args,state,result,received,runtime,worker,uuid"
    options.purge_offline_workers = 600
    app = create_celery_app(connect_redis(settings.load_settings()))
    flower = Flower(capp=app, options=options, **web_settings | {"cookie_secret": options.cookie_secret})
    try:
        flower.start_http_server()
    except OSError as error:
        print(
            f"Flower cannot listen on {address}:{port}: {error.strerror}. Choose another --port.",
            file=sys.stderr,
        )
        sys.exit(2)
    try:
        flower.start()
    except KeyboardInterrupt:
        flower.stop()


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
