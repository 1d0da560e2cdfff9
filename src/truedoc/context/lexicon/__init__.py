"""The one home of the English words that may lower a finding's confidence. Each module holds one topic's lists."""
