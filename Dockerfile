FROM --platform=$BUILDPLATFORM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION TARGETARCH
RUN CGO_ENABLED=0 GOARCH=$TARGETARCH \
    go build -trimpath -ldflags="-s -w -X rote/internal/platform/version.stamped=$VERSION" -o /rote ./cmd/rote

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates chromium-headless-shell curl fonts-liberation fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home --home-dir /var/lib/rote rote
COPY --from=build /rote /usr/local/bin/rote
USER 10001
# Chromium's sandbox needs user namespaces, which Docker's default seccomp profile denies.
ENV ROTE_DATA=/var/lib/rote ROTE_LISTEN=0.0.0.0:8080 ROTE_CHROMIUM_FLAGS=--no-sandbox
EXPOSE 8080
ENTRYPOINT ["rote"]
CMD ["serve"]
