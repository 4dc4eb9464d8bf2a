# turnpost behind Caddy, which gets the certificate. docs/hosts/containers.md has the steps.
# It needs the Caddyfile beside it, and a file .env with your own host name: SITE=games.example.org
name: turnpost

services:
  turnpost:
    image: localhost/turnpost:latest
    command:
      - serve
      - --set=club.url=https://${SITE:?put SITE=your.host.name in .env}
    # turnpost believes the client's address only from a proxy on loopback, so they share one.
    network_mode: service:caddy
    volumes:
      - club:/var/lib/turnpost
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      SITE: ${SITE}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  club:
  certificates:
