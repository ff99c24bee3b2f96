"""What a seat may do. Commands, buttons, autocomplete, orders and automatic players all go through here."""
