# grade with every language's compiler, for any machine that has Docker. This file has not been run.
#
#     docker build -t playgrade .
#     docker run --rm -v "$PWD:/hand-in" playgrade moo.cpp
FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --path . --bin grade --root /installed

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends g++ make python3 default-jdk-headless nodejs rustc \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /installed/bin/grade /usr/local/bin/grade
# grade starts as root, and runs each program as a user of its own.
WORKDIR /hand-in
ENTRYPOINT ["grade"]
