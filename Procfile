web: python -m cardhall serve --host 0.0.0.0 --port $PORT
