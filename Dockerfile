FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && useradd --system longtable \
    && install --directory --owner longtable /data

USER longtable
WORKDIR /data
VOLUME /data
ENTRYPOINT ["longtable"]
# Docker restarts within a minute, and Discord resets the token of a bot that logs in 1000 times a day.
CMD ["run", "--pause-on-failure", "120"]
