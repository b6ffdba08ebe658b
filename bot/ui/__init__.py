"""The Discord side: cards to show, buttons to route, and one error boundary."""
