# Every key, with no value at its default. A secret reads as its own masked form.
redis_url: '**********'
searxng_url: http://search.example
providers:
  local:
    url: http://127.0.0.1:8080
    key: '**********'
    api: openai
    model: small
models:
  planner:
    model: large
    provider: local
model: main-model
light_model: light-model
timeout_ms: 1000
max_tokens: 2000
effort: high
compact_at: 3000
window: 4000
keep_recent: 5
permission_mode: plan
lease: 6.0
idle: 7.0
keep: 8.0
chromium: /opt/chromium
claude: /opt/claude
big_goal: Build a shop.
projects: /home/projects
sprint_tries: 9
sound: false
notify:
- json://localhost
flower_port: 5556
telegram_token: '**********'
telegram_chats:
- '10'
telegram_scenarios: /home/scenarios
telegram_url: http://telegram.example
