"""The Telegram frontend: handles commands from the allowed chats, and sends them the result of each round."""
