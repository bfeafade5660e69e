FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && useradd --system longtable \
    && install --directory --owner longtable /data

# With one heap for each thread, each would stay as large as the most that it ever drew at once.
ENV MALLOC_ARENA_MAX=1
USER longtable
WORKDIR /data
VOLUME /data
ENTRYPOINT ["longtable"]
# Docker restarts within a minute, and Discord resets the token of a bot that logs in 1000 times a day.
CMD ["run", "--pause-on-failure", "120"]
