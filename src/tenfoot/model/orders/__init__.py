"""What can be asked for. Names in an order are as typed: the procedure finds what they mean.

A page sends orders as JSON, each with its class's name as "do". The bounds on numbers are checked only then.
"""

# ruff: noqa: F403

from tenfoot.model.orders.advancement import *
from tenfoot.model.orders.base import *
from tenfoot.model.orders.doors import *
from tenfoot.model.orders.encounters import *
from tenfoot.model.orders.magic import *
from tenfoot.model.orders.moving import *
from tenfoot.model.orders.own_rules import *
from tenfoot.model.orders.party import *
from tenfoot.model.orders.referee import *
from tenfoot.model.orders.searching import *
from tenfoot.model.orders.seats import *
from tenfoot.model.orders.sessions import *
from tenfoot.model.orders.sites import *
from tenfoot.model.orders.time import *
from tenfoot.model.orders.town import *
