"""What every service uses: permissions, buttons and messages as values, refusals, locks and queues."""
