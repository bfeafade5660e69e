FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && useradd --system longtable \
    && install --directory --owner longtable /data

USER longtable
WORKDIR /data
VOLUME /data
ENTRYPOINT ["longtable"]
CMD ["run"]
